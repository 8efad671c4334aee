# A tree. Print the largest total weight of a path.
title: Tree diameter
limits: {time: 1s, memory: 256MB}
reference: brute.py
input_format: |
  N in 1..5e4
  tree on N: W in 1..1000
cases:
  - name: sample
    input: |
      3
      1 2 4
      1 3 5
    output: 9
