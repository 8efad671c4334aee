problem: 14500
cases:
  - name: sample-1
    input: |
      5 5
      1 2 3 4 5
      5 4 3 2 1
      2 3 4 5 6
      6 5 4 3 2
      1 2 1 2 1
    output: 19
  - name: sample-2
    input: |
      4 5
      1 2 3 4 5
      1 2 3 4 5
      1 2 3 4 5
      1 2 3 4 5
    output: 20
  - name: sample-3
    input: |
      4 10
      1 2 1 2 1 2 1 2 1 2
      2 1 2 1 2 1 2 1 2 1
      1 2 1 2 1 2 1 2 1 2
      2 1 2 1 2 1 2 1 2 1
    output: 7
  - name: lowest-answer
    input: |
      4 4
      1 1 1 1
      1 1 1 1
      1 1 1 1
      1 1 1 1
    output: 4
  - name: highest-answer
    input: |
      4 4
      1000 1000 1000 1000
      1000 1000 1000 1000
      1000 1000 1000 1000
      1000 1000 1000 1000
    output: 4000
