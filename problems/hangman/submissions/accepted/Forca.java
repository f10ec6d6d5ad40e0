import java.io.PrintStream;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Forca {
    static PrintStream saida;
    static List<String> erros = new ArrayList<>();

    static String chave(String texto) {
        return Normalizer.normalize(texto, Normalizer.Form.NFD).toLowerCase().replaceAll("[^a-z]", "");
    }

    static String parte(int erro, String desenho) {
        return erros.size() >= erro ? desenho : " ";
    }

    static void mostrar(String[] visivel) {
        saida.println(" +---+");
        saida.println(" |   |");
        saida.println(" " + parte(1, "O") + "   |");
        saida.println(parte(3, "/") + parte(2, "|") + parte(4, "\\") + "  |");
        saida.println(parte(5, "/") + " " + parte(6, "\\") + "  |");
        saida.println("     |");
        saida.println("=======");
        saida.println("Palavra: " + String.join(" ", visivel));
        saida.println(("Erros (" + erros.size() + "/6): " + String.join(", ", erros)).trim());
    }

    public static void main(String[] args) throws Exception {
        saida = new PrintStream(System.out, false, "UTF-8");
        Scanner entrada = new Scanner(System.in, "UTF-8");
        String segredo = entrada.nextLine();
        String[] letras = segredo.split("");
        String[] visivel = segredo.replaceAll("\\p{L}", "_").split("");
        List<String> tentativas = new ArrayList<>();
        String fim = null;
        mostrar(visivel);

        while (fim == null && entrada.hasNextLine()) {
            String palpite = entrada.nextLine();
            String k = chave(palpite);
            boolean letra = palpite.matches("\\p{L}");
            boolean palavra = palpite.matches("[\\p{L} '’-]+") && k.length() > 1 && k.length() == chave(segredo).length();
            if (!letra && !palavra) {
                saida.println("Palpite inválido: digite uma letra ou a palavra inteira.");
            } else if (tentativas.contains(k)) {
                saida.println("Você já tentou '" + k + "'.");
            } else if (chave(segredo).contains(k)) {
                tentativas.add(k);
                saida.println(letra ? "Sim, há um '" + k + "' na palavra!" : "Sim, a palavra é '" + k + "'!");
                for (int i = 0; i < letras.length; i++) {
                    if (palavra || chave(letras[i]).equals(k)) visivel[i] = letras[i];
                }
            } else {
                tentativas.add(k);
                erros.add(k);
                saida.println(letra ? "Desculpe, não há '" + k + "' na palavra." : "Desculpe, a palavra não é '" + k + "'.");
            }
            mostrar(visivel);
            if (!String.join("", visivel).contains("_")) fim = "Você ganhou!";
            if (erros.size() == 6) fim = "Você perdeu!";
        }
        saida.println((fim == null ? "Jogo interrompido." : fim) + " A palavra era " + segredo + ".");
        saida.flush();
    }
}
