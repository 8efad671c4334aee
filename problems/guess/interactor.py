"""In testlib's convention: the input file is the first argument, and exit code 1 is a wrong answer."""

import sys

with open(sys.argv[1]) as case:
    n, secret = map(int, case.read().split())
print(n, flush=True)
for _ in range(30):
    words = sys.stdin.readline().split()
    if len(words) != 2 or words[0] != "?" or not words[1].isdigit():
        sys.exit("expected a guess")
    guess = int(words[1])
    print("yes" if guess == secret else "higher" if guess < secret else "lower", flush=True)
    if guess == secret:
        sys.exit(0)
sys.exit("30 guesses were not enough")
