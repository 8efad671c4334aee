# Decimals. Print the median of N numbers, within 1e-6.
title: Median
limits: {time: 1s, memory: 256MB}
reference: brute.py
checker: float:1e-6
input_format: |
  N in 1..1e5
  N decimals in -1000.000..1000.000
cases:
  - name: sample
    input: |
      3
      2.500 -1.000 7.125
    output: 2.5
