GANHA_DE = {"Pedra": "Tesoura", "Tesoura": "Papel", "Papel": "Pedra"}

bonus1 = int(input())
bonus2 = int(input())
vitorias1 = 0
vitorias2 = 0
empates = 0

linha = input()
while linha != "0":
    sinal1, forca1, sinal2, forca2, fator = linha.split()
    forca1 = min(int(forca1), bonus1 + 1)
    forca2 = min(int(forca2), bonus2 + 1)
    fator = int(fator)
    bonus1 -= forca1 - 1
    bonus2 -= forca2 - 1

    if sinal1 == sinal2:
        if forca1 > forca2:
            vitorias1 += 1
        elif forca2 > forca1:
            vitorias2 += 1
        else:
            empates += 1
    elif GANHA_DE[sinal1] == sinal2:
        if forca2 * fator > forca1:
            vitorias2 += 1
        else:
            vitorias1 += 1
    elif forca1 * fator > forca2:
        vitorias1 += 1
    else:
        vitorias2 += 1

    linha = input()

print("Vitórias do jogador 1:", vitorias1)
print("Vitórias do jogador 2:", vitorias2)
print("Empates:", empates)
