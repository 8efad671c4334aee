problem: 3085
cases:
  - name: sample-1
    input: |
      3
      CCP
      CCP
      PPC
    output: 3
  - name: sample-2
    input: |
      4
      PPPP
      CYZY
      CCPY
      PPCC
    output: 4
  - name: sample-3
    input: |
      5
      YCPZY
      CYZZP
      CCPPP
      YCYZC
      CPPZZ
    output: 4
  - name: lowest-answer
    input: |
      4
      CYZP
      ZPCY
      CYZP
      ZPCY
    output: 2
  - name: one-odd-cell
    input: |
      3
      CCC
      CCC
      CCP
    output: 3
