package dev.lading.payload.decode;

import dev.lading.payload.PayloadException;
import dev.lading.payload.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.scanner.Scanner;
import org.snakeyaml.engine.v2.tokens.ScalarToken;
import org.snakeyaml.engine.v2.tokens.Token;
import org.snakeyaml.engine.v2.tokens.Token.ID;

/**
 * A YAML 1.2 scanner's tokens, cut as kubectl cuts them: the two disagree about {@code :} and {@code ?} inside brackets
 * and braces. Holding the next token also saves time, since the parser asks for it again and again.
 */
final class Tokens implements Scanner {
    private final Scanner scanner;
    private final Place start;
    /** What follows {@link #next}, as far as it had to be looked at. */
    private final List<Token> ahead = new ArrayList<>();

    private @Nullable Token next;
    private ID previous = ID.StreamStart;
    private int flowDepth;

    Tokens(Scanner scanner, Place start) {
        this.scanner = scanner;
        this.start = start;
    }

    @Override
    public boolean hasNext() {
        return previous != ID.StreamEnd;
    }

    @Override
    public boolean checkToken(ID choice) {
        return peekToken().getTokenId() == choice;
    }

    @Override
    public boolean checkToken(ID... choices) {
        ID id = peekToken().getTokenId();
        for (ID choice : choices) {
            if (id == choice) {
                return true;
            }
        }
        return choices.length == 0;
    }

    @Override
    public Token peekToken() {
        if (next == null) {
            next = flowDepth == 0 ? take() : inFlow(take());
        }
        return next;
    }

    @Override
    public Token next() {
        Token token = peekToken();
        next = null;
        previous = token.getTokenId();
        if (previous == ID.FlowMappingStart || previous == ID.FlowSequenceStart) {
            flowDepth++;
        } else if (previous == ID.FlowMappingEnd || previous == ID.FlowSequenceEnd) {
            flowDepth--;
        }
        return token;
    }

    @Override
    public void resetDocumentIndex() {
        scanner.resetDocumentIndex();
    }

    private Token inFlow(Token token) {
        if (token.getTokenId() == ID.Key && isImplied(token) && leadsToWordWithColon()) {
            return inFlow(take());
        }
        if (!(token instanceof ScalarToken word) || !word.isPlain()) {
            return token;
        }
        if (word.getValue().startsWith("?") && previous != ID.Value && !isProperty(previous)) {
            throw ambiguous(word, "inside [ ] or { }, kubectl takes a leading ? for the mark of a key");
        }
        if (!isClosingColon(0)) {
            return word;
        }
        Token colon = take();
        if (!touch(word, colon)) {
            throw ambiguous(colon, "kubectl takes a colon right before a comma, ] or } for part of the text before it");
        }
        return new ScalarToken(word.getValue() + ":", true, word.getStartMark(), colon.getEndMark());
    }

    private boolean leadsToWordWithColon() {
        int at = 0;
        while (at < 2 && isProperty(ahead(at).getTokenId())) {
            at++;
        }
        return ahead(at) instanceof ScalarToken word && word.isPlain() && isClosingColon(at + 1);
    }

    /** In {@code [echo, done:]} YAML 1.2 sees a key without a value, and kubectl sees the text "done:". */
    private boolean isClosingColon(int at) {
        if (ahead(at).getTokenId() != ID.Value) {
            return false;
        }
        ID after = ahead(at + 1).getTokenId();
        return (after == ID.FlowEntry || after == ID.FlowSequenceEnd || after == ID.FlowMappingEnd)
                && touch(ahead(at), ahead(at + 1));
    }

    private Token take() {
        return ahead.isEmpty() ? scan() : ahead.removeFirst();
    }

    private Token ahead(int at) {
        while (ahead.size() <= at) {
            ahead.add(scan());
        }
        return ahead.get(at);
    }

    private Token scan() {
        var _ = scanner.hasNext(); // This is what makes it read on.
        return scanner.next();
    }

    private PayloadException ambiguous(Token token, String message) {
        int line = token.getStartMark().orElseThrow().getLine();
        return YamlErrors.at(start, line, message, "Quote the text");
    }

    private static boolean isProperty(ID id) {
        return id == ID.Anchor || id == ID.Tag;
    }

    private static boolean isImplied(Token key) {
        return touch(key, key);
    }

    private static boolean touch(Token first, Token second) {
        return index(first.getEndMark()) == index(second.getStartMark());
    }

    private static int index(Optional<Mark> mark) {
        return mark.orElseThrow().getIndex();
    }
}
