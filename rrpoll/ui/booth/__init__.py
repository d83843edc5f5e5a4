"""The participant's side: the only place that sees a live toss."""
