# Interactive. The solution reads N, then guesses a number in 1..N with "? X".
# It hears "higher", "lower" or "yes", and must hear "yes" within 30 guesses.
title: Guess the number
limits: {time: 1s, memory: 256MB}
interactor: interactor.c
input_format: N in 1..1e9, Secret in 1..N # what the interactor reads
cases:
  - name: sample
    input: 10 7
