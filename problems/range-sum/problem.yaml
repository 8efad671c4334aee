# Queries. "set I X" changes a number; "sum L R" prints the sum of a range.
title: Range sum
limits: {time: 1s, memory: 256MB}
reference: brute.py
input_format: |
  N in 1..1e5, Q in 1..1e5
  N ints in -1e9..1e9
  Q lines: "set", I in 1..N, X in -1e9..1e9 | "sum", L in 1..N, R in L..N
cases:
  - name: sample
    input: |
      3 3
      1 2 3
      sum 1 3
      set 2 10
      sum 2 3
    output: |
      6
      13
