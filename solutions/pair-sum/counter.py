# judge: problem=pair-sum expect=AC
from collections import Counter

n, k = map(int, input().split())
count = Counter(map(int, input().split()))
print(sum(times * (count[k - value] - (2 * value == k)) for value, times in count.items()) // 2)
