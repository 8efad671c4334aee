/* The fork server that is linked into C and C++ solutions. It does nothing
 * unless descriptors 3 and 4 are open; see warm.go for the protocol.
 *
 * It includes no header and calls no library function: a solution may have
 * globals named read, fork or wait, and they would take the place of libc's.
 * It must compile as C and as C++. */

#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__)) && defined(__LP64__)

#ifdef __x86_64__
enum { NR_READ = 0, NR_WRITE = 1, NR_CLOSE = 3, NR_CLONE = 56, NR_WAIT4 = 61, NR_FCNTL = 72, NR_PRCTL = 157, NR_EXIT = 231 };

static long judge_call(long number, long a, long b, long c, long d) {
    register long r10 __asm__("r10") = d;
    __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c), "r"(r10) : "rcx", "r11", "memory");
    return number;
}
#else
enum { NR_READ = 63, NR_WRITE = 64, NR_CLOSE = 57, NR_CLONE = 220, NR_WAIT4 = 260, NR_FCNTL = 25, NR_PRCTL = 167, NR_EXIT = 94 };

static long judge_call(long number, long a, long b, long c, long d) {
    register long x8 __asm__("x8") = number;
    register long x0 __asm__("x0") = a;
    register long x1 __asm__("x1") = b;
    register long x2 __asm__("x2") = c;
    register long x3 __asm__("x3") = d;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3) : "memory");
    return x0;
}
#endif

enum { REQUESTS = 3, REPLIES = 4, GET_FLAGS = 1, PARENT_DEATH = 1, KILL_SIGNAL = 9, CHILD_SIGNAL = 17, PEAK_FIELD = 4 };

/* Priority 101 runs before the solution's own globals are constructed. */
__attribute__((constructor(101))) static void judge_serve(void) {
    static int reply[2];
    static long usage[18];
    static char request;
    if (judge_call(NR_FCNTL, REQUESTS, GET_FLAGS, 0, 0) < 0 || judge_call(NR_FCNTL, REPLIES, GET_FLAGS, 0, 0) < 0) {
        return;
    }
    while (judge_call(NR_WRITE, REPLIES, (long)reply, sizeof reply, 0) > 0 &&
           judge_call(NR_READ, REQUESTS, (long)&request, 1, 0) > 0) {
        long child = judge_call(NR_CLONE, CHILD_SIGNAL, 0, 0, 0);
        if (child == 0) {
            judge_call(NR_PRCTL, PARENT_DEATH, KILL_SIGNAL, 0, 0);
            judge_call(NR_CLOSE, REQUESTS, 0, 0, 0);
            judge_call(NR_CLOSE, REPLIES, 0, 0, 0);
            return;
        }
        if (child < 0 || judge_call(NR_WAIT4, child, (long)reply, 0, (long)usage) != child) {
            break;
        }
        reply[1] = (int)usage[PEAK_FIELD];
    }
    judge_call(NR_EXIT, 0, 0, 0, 0);
}

#else
typedef int judge_no_server;
#endif
