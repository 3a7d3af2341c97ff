"""Things that only look like facts."""
