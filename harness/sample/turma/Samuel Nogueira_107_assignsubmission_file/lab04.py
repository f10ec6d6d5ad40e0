bonus1 = int(input())
bonus2 = int(input())
linha = input()
while linha != "0"
    linha = input()
