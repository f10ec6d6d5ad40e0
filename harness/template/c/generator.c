/* Prints one random input. The judge calls it as `generator SEED SIZE`, with SIZE from 1 (tiny) to 100 (the largest). */
#include <stdio.h>
#include <stdlib.h>

static int random_between(int least, int most) {
    return least + rand() % (most - least + 1);
}

int main(int argc, char **argv) {
    int size, n, i;
    if (argc != 3) return 1;
    srand(atoi(argv[1])); /* The same seed must always give the same input. */
    size = atoi(argv[2]);

    n = random_between(1, size);
    printf("%d\n", n);
    for (i = 0; i < n; i++) {
        printf("%d%c", random_between(-10 * size, 10 * size), i < n - 1 ? ' ' : '\n');
    }
    return 0;
}
