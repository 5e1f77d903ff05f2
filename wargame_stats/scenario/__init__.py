"""Files in, a checked scenario out."""
