version: 1

history:
  # A round is a question with its reply. The current question counts as one.
  max_rounds: 10
