# judge: problem=pair-sum expect=PE
# The right number, with a space in front.
from collections import Counter

n, k = map(int, input().split())
seen, pairs = Counter(), 0
for value in map(int, input().split()):
    pairs += seen[k - value]
    seen[value] += 1
print("", pairs)
