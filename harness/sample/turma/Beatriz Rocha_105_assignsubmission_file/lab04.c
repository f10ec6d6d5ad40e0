#include <stdio.h>
#include <string.h>

int valor(char *s) { return strcmp(s, "Pedra") == 0 ? 0 : strcmp(s, "Papel") == 0 ? 1 : 2; }

int main() {
    int b1, b2, f1, f2, k, v1 = 0, v2 = 0, e = 0;
    char s1[16], s2[16];
    scanf("%d %d", &b1, &b2);
    while (scanf("%15s %d %15s %d %d", s1, &f1, s2, &f2, &k) == 5) {
        if (f1 > b1 + 1) f1 = b1 + 1;
        if (f2 > b2 + 1) f2 = b2 + 1;
        b1 -= f1 - 1;
        b2 -= f2 - 1;
        int d = (valor(s1) - valor(s2) + 3) % 3;
        if (d == 0 && f1 == f2) e++;
        else if (d == 0 ? f1 > f2 : d == 1 ? f2 * k <= f1 : f1 * k > f2) v1++;
        else v2++;
    }
    printf("Vitórias do jogador 1: %d\nVitórias do jogador 2: %d\nEmpates: %d\n", v1, v2, e);
    return 0;
}
