"""`review`: the audit's candidates as a sheet, and the verdicts that come back in it."""
