import sys
import unicodedata

SEPARADORES = " -'’"


def chave(texto):
    resultado = ""
    for c in unicodedata.normalize("NFD", texto.lower()):
        if c.isalpha():
            resultado += c
    return resultado


def mostrar(visivel, erros):
    partes = list("O|/\\/\\"[: len(erros)].ljust(6))
    print(" +---+")
    print(" |   |")
    print(" " + partes[0] + "   |")
    print(partes[2] + partes[1] + partes[3] + "  |")
    print(partes[4] + " " + partes[5] + "  |")
    print("     |")
    print("=======")
    print("Palavra:", " ".join(visivel))
    print(f"Erros ({len(erros)}/6): {', '.join(erros)}".rstrip())


segredo = input()
visivel = [c if c in SEPARADORES else "_" for c in segredo]
tentativas = []
erros = []
final = "Jogo interrompido."
mostrar(visivel, erros)

for linha in sys.stdin:
    palpite = linha.strip()
    k = chave(palpite)
    e_letra = len(palpite) == 1 and palpite.isalpha()
    so_letras = all(c.isalpha() or c in SEPARADORES for c in palpite)
    e_palavra = so_letras and len(k) >= 2 and len(k) == len(chave(segredo))

    if not e_letra and not e_palavra:
        print("Palpite inválido: digite uma letra ou a palavra inteira.")
    elif k in tentativas:
        print(f"Você já tentou '{k}'.")
    else:
        tentativas.append(k)
        if e_letra and k in chave(segredo):
            print(f"Sim, há um '{k}' na palavra!")
            for i in range(len(segredo)):
                if chave(segredo[i]) == k:
                    visivel[i] = segredo[i]
        elif e_letra:
            print(f"Desculpe, não há '{k}' na palavra.")
            erros.append(k)
        elif k == chave(segredo):
            print(f"Sim, a palavra é '{k}'!")
            visivel = list(segredo)
        else:
            print(f"Desculpe, a palavra não é '{k}'.")
            erros.append(k)

    mostrar(visivel, erros)
    if "_" not in visivel:
        final = "Você ganhou!"
        break
    if len(erros) == 6:
        final = "Você perdeu!"
        break

print(f"{final} A palavra era {segredo}.")
