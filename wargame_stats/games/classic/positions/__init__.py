"""Saved positions: what their files hold, and the way there and back."""
