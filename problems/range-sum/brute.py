n, q = map(int, input().split())
numbers = list(map(int, input().split()))
for _ in range(q):
    kind, a, b = input().split()
    if kind == "set":
        numbers[int(a) - 1] = int(b)
    else:
        print(sum(numbers[int(a) - 1 : int(b)]))
