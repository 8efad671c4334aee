# judge: problem=pair-sum expect=WA
# A set forgets how often it has seen a number.
n, k = map(int, input().split())
seen, pairs = set(), 0
for value in map(int, input().split()):
    pairs += k - value in seen
    seen.add(value)
print(pairs)
