# An array. Count the pairs i < j whose two numbers add up to K.
title: Pair sum
limits: {time: 1s, memory: 256MB}
reference: brute.py
input_format: |
  N in 2..2e5, K in 1..1e9
  N ints in 1..1e9
cases:
  - name: sample
    input: |
      5 6
      1 5 3 3 2
    output: 2
