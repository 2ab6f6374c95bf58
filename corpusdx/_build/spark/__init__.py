"""Building on Spark. Only the process of `driver` ever imports Spark."""
