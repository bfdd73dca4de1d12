"""The commands that every game has, each a rule played on a Table."""
