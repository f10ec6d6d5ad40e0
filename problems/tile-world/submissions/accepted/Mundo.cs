using System;
using System.Text;

[Flags]
enum Conteudo { Nada = 0, Comida = 1, Armas = 2, Inimigo = 4, Armadilha = 8 }

class Mundo
{
    static void Main(string[] args)
    {
        string[] valores = args.Length > 0 ? args : Console.ReadLine().Split(' ');
        int linhas = int.Parse(valores[0]);
        int colunas = int.Parse(valores[1]);
        Random sorte = valores.Length > 2 ? new Random(int.Parse(valores[2])) : new Random();
        Console.OutputEncoding = new UTF8Encoding(false);

        Borda(colunas);
        for (int i = 0; i < linhas; i++)
        {
            Console.Write('|');
            for (int j = 0; j < colunas; j++)
            {
                Conteudo celula = Conteudo.Nada;
                if (sorte.NextDouble() < 0.01) celula |= Conteudo.Comida;
                if (sorte.NextDouble() < 0.005) celula |= Conteudo.Armas;
                if (sorte.NextDouble() < 0.005) celula |= Conteudo.Inimigo;
                if (sorte.NextDouble() < 0.003) celula |= Conteudo.Armadilha;
                Console.Write((char)(0x20 + (int)celula) + "|");
            }
            Console.WriteLine();
        }
        Borda(colunas);
    }

    static void Borda(int colunas)
    {
        Console.Write(' ');
        for (int j = 0; j < colunas; j++) Console.Write("\u2014 ");
        Console.WriteLine();
    }
}
