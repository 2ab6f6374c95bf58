"""`leaderboard`: the stored systems, ranked, with what the ranking can bear."""
