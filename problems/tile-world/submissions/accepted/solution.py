import random
import sys

# The flag and the probability of food, weapons, enemies and traps.
ITENS = [(1, 0.01), (2, 0.005), (4, 0.005), (8, 0.003)]

valores = sys.argv[1:] or input().split()
linhas = int(valores[0])
colunas = int(valores[1])

borda = " " + "— " * colunas
print(borda)
for i in range(linhas):
    linha = "|"
    for j in range(colunas):
        celula = 0
        for flag, probabilidade in ITENS:
            if random.random() < probabilidade:
                celula += flag
        linha += chr(0x20 + celula) + "|"
    print(linha)
print(borda)
