# The transcripts are not doctests, though pytest takes any test*.txt for one.
collect_ignore = ["recorded"]
