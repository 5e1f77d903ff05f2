"""The quick player, whose judgement is a sum of weighted terms."""
