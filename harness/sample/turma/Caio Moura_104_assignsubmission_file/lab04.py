vence = {"Pedra": "Tesoura", "Tesoura": "Papel", "Papel": "Pedra"}
bonus = [int(input("Digite o bônus: ")), int(input("Digite o bônus: "))]
placar = [0, 0, 0]
for linha in iter(input, "0"):
    s1, f1, s2, f2, fator = linha.split()
    f = [min(int(f1), bonus[0] + 1), min(int(f2), bonus[1] + 1)]
    bonus = [bonus[0] - f[0] + 1, bonus[1] - f[1] + 1]
    if s1 == s2:
        ganha = 2 if f[0] == f[1] else int(f[1] > f[0])
    else:
        fraco = int(vence[s1] == s2)
        ganha = fraco if f[fraco] * int(fator) > f[1 - fraco] else 1 - fraco
    placar[ganha] += 1
print("Vitórias do jogador 1:", placar[0])
print("Vitórias do jogador 2:", placar[1])
print("Empates:", placar[2])
