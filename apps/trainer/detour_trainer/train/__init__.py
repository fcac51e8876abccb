"""One training stage, run from a job folder."""
