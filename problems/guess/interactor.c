// In testlib's convention: the input file is the first argument, and exit code 1 is a wrong answer.
#include <stdio.h>

static int wrong(const char *why) {
    fprintf(stderr, "%s\n", why);
    return 1;
}

int main(int argc, char **argv) {
    int n, secret, guess;
    FILE *input = argc > 1 ? fopen(argv[1], "r") : NULL;
    if (!input || fscanf(input, "%d %d", &n, &secret) != 2) return 3;
    printf("%d\n", n);
    for (int turn = 0; turn < 30; turn++) {
        fflush(stdout);
        if (scanf(" ? %d", &guess) != 1) return wrong("expected a guess");
        puts(guess == secret ? "yes" : guess < secret ? "higher" : "lower");
        if (guess == secret) return 0;
    }
    return wrong("30 guesses were not enough");
}
