#include <stdio.h>
#include <string.h>

/* In the circle Pedra, Papel, Tesoura, each sign beats the one before it. */
static int position(const char *sign) {
    if (strcmp(sign, "Pedra") == 0) return 0;
    if (strcmp(sign, "Papel") == 0) return 1;
    return 2;
}

static long long spend(long long asked, long long *bonus) {
    long long cost = asked - 1 > *bonus ? *bonus : asked - 1;
    *bonus -= cost;
    return cost + 1;
}

int main(void) {
    long long bonus1, bonus2, force1, force2, factor;
    char sign1[16], sign2[16];
    int wins1 = 0, wins2 = 0, draws = 0;

    if (scanf("%lld %lld", &bonus1, &bonus2) != 2) return 1;
    while (scanf("%15s", sign1) == 1 && strcmp(sign1, "0") != 0) {
        if (scanf("%lld %15s %lld %lld", &force1, sign2, &force2, &factor) != 4) return 1;
        force1 = spend(force1, &bonus1);
        force2 = spend(force2, &bonus2);
        int ahead = (position(sign1) - position(sign2) + 3) % 3;
        if (ahead == 0 && force1 == force2) draws++;
        else if (ahead == 0 ? force1 > force2 : ahead == 1 ? force2 * factor <= force1 : force1 * factor > force2) wins1++;
        else wins2++;
    }
    printf("Vitórias do jogador 1: %d\nVitórias do jogador 2: %d\nEmpates: %d\n", wins1, wins2, draws);
    return 0;
}
