package dev.lading.payload.decode;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.DoubleNode;
import tools.jackson.databind.node.IntNode;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.StringNode;

/** The values that kubectl gives to unquoted YAML, which are those of YAML 1.1 with Go's number syntax. */
public final class Scalars {
    private static final Pattern INTEGER =
            Pattern.compile("([-+]?)(?:0[xX](\\p{XDigit}+)|0[oO]?([0-7]+)|0[bB]([01]+)|0b([-+][01]+)|([1-9]\\d*|0))");
    private static final int[] RADIX_OF_GROUP = {0, 0, 16, 8, 2, 2, 10};
    private static final Pattern FLOAT = Pattern.compile("[-+]?(?:\\.\\d++|\\d++(?:\\.\\d*+)?)(?:[eE][-+]?\\d++)?");
    private static final Pattern STRAY_UNDERSCORE = Pattern.compile("(?<!\\d)_|_(?!\\d)");
    private static final double TWO_TO_THE_63 = 0x1p63;
    private static final int DIGITS_THAT_FIT = 18;

    private Scalars() {}

    /** The value of an unquoted scalar. Infinity and NaN come back as they are, though JSON cannot hold them. */
    public static JsonNode resolve(String text) {
        JsonNode value = text.length() <= "false".length() ? word(text) : null;
        if (value == null && "+-.0123456789".indexOf(text.charAt(0)) >= 0) {
            value = numeral(text);
        }
        return value == null ? StringNode.valueOf(text) : normal(value);
    }

    /** The name that an unquoted key gets, so {@code on} becomes {@code true}; null when it cannot be a key. */
    static @Nullable String key(String text) {
        JsonNode value = resolve(text);
        if (value.isNumber() && !(numeral(text) instanceof LongNode)) {
            return floatKey((float) (text.matches("-[0._]+(?:[eE].*)?") ? -0.0 : value.doubleValue()));
        }
        return value.isNull() ? null : value.asString();
    }

    /** A number as it is after Go has written and read it: whole numbers that fit 64 bits are integers. */
    static JsonNode normal(JsonNode value) {
        if (!value.isNumber()) {
            return value;
        }
        if (value.isIntegralNumber() && value.canConvertToLong()) {
            return whole(value.longValue());
        }
        double real = value.numberValue().doubleValue();
        return real == Math.rint(real) && Math.abs(real) < TWO_TO_THE_63
                ? whole(BigDecimal.valueOf(real).longValue())
                : DoubleNode.valueOf(real);
    }

    private static JsonNode whole(long number) {
        return number == (int) number ? IntNode.valueOf((int) number) : LongNode.valueOf(number);
    }

    private static @Nullable JsonNode word(String text) {
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> NullNode.instance;
            case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE" -> BooleanNode.TRUE;
            case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE" -> BooleanNode.FALSE;
            case ".nan", ".NaN", ".NAN" -> DoubleNode.valueOf(Double.NaN);
            case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF" -> DoubleNode.valueOf(Double.POSITIVE_INFINITY);
            case "-.inf", "-.Inf", "-.INF" -> DoubleNode.valueOf(Double.NEGATIVE_INFINITY);
            default -> null;
        };
    }

    private static @Nullable JsonNode numeral(String text) {
        if (isShortDecimal(text)) {
            return LongNode.valueOf(Long.parseLong(text));
        }
        if (text.startsWith(".") && STRAY_UNDERSCORE.matcher(text).find()) {
            return null;
        }
        String digits = text.replace("_", "");
        Matcher integer = INTEGER.matcher(digits);
        JsonNode value = integer.matches() ? integer(integer) : null;
        if (value != null || !FLOAT.matcher(digits).matches()) {
            return value;
        }
        double real = Double.parseDouble(digits);
        return Double.isFinite(real) ? DoubleNode.valueOf(real) : null;
    }

    /** Nearly every number is one, and needs no pattern. A leading zero means octal. */
    private static boolean isShortDecimal(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return text.length() == 1 || (text.length() <= DIGITS_THAT_FIT && text.charAt(0) != '0');
    }

    private static @Nullable JsonNode integer(Matcher integer) {
        int group = 2;
        while (integer.group(group) == null) {
            group++;
        }
        String signed = integer.group(1) + integer.group(group);
        try {
            if (signed.startsWith("-") || signed.startsWith("+")) {
                return LongNode.valueOf(Long.parseLong(signed, RADIX_OF_GROUP[group]));
            }
            long bits = Long.parseUnsignedLong(signed, RADIX_OF_GROUP[group]);
            return bits >= 0
                    ? LongNode.valueOf(bits)
                    : DoubleNode.valueOf(Double.parseDouble(Long.toUnsignedString(bits)));
        } catch (NumberFormatException beyond64Bits) {
            return null;
        }
    }

    /** Go's shortest {@code %g} of a 32-bit float. */
    private static String floatKey(float real) {
        if (!Float.isFinite(real)) {
            return Float.isNaN(real) ? ".nan" : real > 0 ? ".inf" : "-.inf";
        }
        String sign = Math.copySign(1, real) < 0 ? "-" : "";
        BigDecimal size = new BigDecimal(Float.toString(Math.abs(real))).stripTrailingZeros();
        int exponent = size.precision() - size.scale() - 1;
        return exponent >= -4 && exponent < 6
                ? sign + size.toPlainString()
                : sign + size.movePointLeft(exponent).toPlainString() + String.format(Locale.ROOT, "e%+03d", exponent);
    }
}
