/* Reads an input, and fails with the reason if it breaks the statement. */
#include <stdio.h>
#include <stdlib.h>

static void require(int condition, const char *reason) {
    if (condition) return;
    fprintf(stderr, "%s\n", reason);
    exit(1);
}

int main(void) {
    int n, i, number;
    char extra;
    require(scanf("%d", &n) == 1 && n >= 1 && n <= 100, "expected n from 1 to 100");
    require(getchar() == '\n', "expected n alone on its line");
    for (i = 0; i < n; i++) {
        require(scanf("%d", &number) == 1, "expected n numbers");
        require(number >= -1000 && number <= 1000, "expected numbers from -1000 to 1000");
    }
    require(scanf(" %c", &extra) == EOF, "expected nothing after the n numbers");
    return 0;
}
