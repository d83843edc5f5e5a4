"""The poll window and the presenter's controls."""
