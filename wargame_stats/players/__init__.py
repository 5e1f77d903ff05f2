"""Who chooses among the options that the rules offer."""
