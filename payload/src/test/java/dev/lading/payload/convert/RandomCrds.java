package dev.lading.payload.convert;

import static dev.lading.payload.convert.RandomValues.NAMES;
import static dev.lading.payload.convert.RandomValues.TYPES;

import dev.lading.payload.Json;
import dev.lading.payload.Manifest;
import dev.lading.payload.Place;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** v1beta1 CRDs whose schemas use every keyword that Kubernetes 1.21 accepts, in every position. */
final class RandomCrds {
    private static final List<String> CHECKS = List.of(
            "minimum: 1",
            "{maximum: 3, exclusiveMaximum: true}",
            "{minimum: 0, exclusiveMinimum: true}",
            "multipleOf: 2",
            "minLength: 1",
            "maxLength: 2",
            "pattern: ^a",
            "minItems: 1",
            "maxItems: 1",
            "minProperties: 1",
            "maxProperties: 2",
            "required: [a]",
            "required: [b]",
            "enum: [a, 1, true, {a: 1}]",
            "{enum: [], required: [], uniqueItems: false, allOf: null}");
    private static final List<String> REMARKS = List.of(
            "description: d",
            "title: t",
            "example: {a: 1}",
            "externalDocs: {url: 'https://example.com'}",
            "{$schema: 'http://json-schema.org/draft-04/schema#', unheardOf: 1}");
    private static final List<String> FORMATS = List.of("date-time", "byte", "int32", "int64", "double", "made-up");
    private static final List<String> MISTAKES = List.of("type: int", "pattern: (?=a)");
    private static final List<String> EXTENSIONS = List.of(
            "x-kubernetes-int-or-string: true",
            "{x-kubernetes-int-or-string: true, nullable: true, anyOf: [{type: integer}, {type: string}]}",
            "{x-kubernetes-int-or-string: true, allOf: [{anyOf: [{type: integer}, {type: string}]}, {pattern: ^a}]}",
            "x-kubernetes-preserve-unknown-fields: true",
            "{x-kubernetes-preserve-unknown-fields: true, nullable: true}",
            "{type: object, x-kubernetes-preserve-unknown-fields: true, properties: {a: {type: object}}}",
            "{type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}",
            "{type: object, x-kubernetes-embedded-resource: true, properties: {metadata: {type: object}, kind: {type: string}}}",
            "{type: object, x-kubernetes-map-type: atomic}",
            "{type: array, x-kubernetes-list-type: set, items: {type: string}}",
            "{type: array, x-kubernetes-list-type: set, items: {x-kubernetes-preserve-unknown-fields: true}}",
            "{type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a], items: {type: object, required: [a], properties: {a: {type: string}}}}");

    private final Dice dice;

    /** Kubernetes 1.21 takes extensions and pruning only with a structural schema. */
    private final boolean structural;

    private RandomCrds(long seed) {
        dice = new Dice(seed);
        structural = dice.percent(25);
    }

    static Manifest crd(long seed) {
        var random = new RandomCrds(seed);
        ObjectNode crd = Fixtures.crd("random" + seed, "{}").tree();
        ObjectNode spec = crd.withObjectProperty("spec");
        spec.putObject("validation").set("openAPIV3Schema", random.root());
        if (random.structural && random.dice.percent(40)) {
            spec.put("preserveUnknownFields", false);
        }
        return new Manifest(new Place("seed " + seed, 0), crd);
    }

    private ObjectNode root() {
        ObjectNode root = Json.object();
        if (structural || dice.percent(50)) {
            root.put("type", "object");
        }
        ObjectNode properties = root.putObject("properties");
        List.of("a", "b").forEach(name -> properties.set(name, schema(3, false)));
        if (dice.percent(25)) {
            junctor(root, 2);
        }
        if (!structural && dice.percent(20)) {
            properties.set(
                    "metadata",
                    dice.percent(50) ? schema(1, false) : Fixtures.tree("properties: {name: {maxLength: 8}}"));
            properties.set("kind", Fixtures.tree("minLength: 1"));
        }
        if (!structural && dice.percent(10)) {
            root.put("additionalProperties", true);
        }
        return root;
    }

    private ObjectNode schema(int depth, boolean inJunctor) {
        if (structural && !inJunctor && dice.percent(35)) {
            return Fixtures.tree(dice.oneOf(EXTENSIONS));
        }
        if (!structural && dice.percent(6)) {
            return Fixtures.tree(dice.oneOf(List.of("anyOf", "oneOf")) + ": [{type: string}, {type: integer}]");
        }
        boolean bare = structural && inJunctor;
        ObjectNode schema = Json.object();
        String type = depth > 0 && dice.percent(45) ? "object" : dice.oneOf(TYPES);
        if (structural ? !inJunctor : dice.percent(55)) {
            schema.put("type", type);
        }
        if (type.equals("object") || dice.percent(4)) {
            fields(schema, depth, inJunctor);
        }
        if (type.equals("array") ? structural || dice.percent(75) : dice.percent(4)) {
            schema.set("items", schema(depth - 1, inJunctor));
        }
        if (depth > 0 && dice.percent(inJunctor ? 20 : 35)) {
            junctor(schema, depth);
        }
        sometimes(schema, inJunctor ? 50 : 25, CHECKS);
        sometimes(schema, structural ? 0 : 15, REMARKS);
        sometimes(schema, structural ? 0 : 1, MISTAKES);
        sometimes(schema, bare ? 0 : 15, List.of("nullable: true"));
        if (dice.percent(6)) {
            schema.put("format", dice.oneOf(FORMATS));
        }
        return schema;
    }

    private void fields(ObjectNode schema, int depth, boolean inJunctor) {
        if (depth <= 0) {
            return;
        }
        int shape = structural && inJunctor ? 99 : dice.below(100);
        if (shape < 15) {
            schema.set("additionalProperties", schema(depth - 1, inJunctor));
        } else if (shape < 20) {
            schema.put("additionalProperties", false);
        } else {
            if (shape < 30) {
                schema.put("additionalProperties", true);
            }
            for (String name : NAMES) {
                if (dice.percent(name.length() == 1 ? 50 : structural ? 0 : 6)) {
                    schema.withObjectProperty("properties").set(name, schema(depth - 1, inJunctor));
                }
            }
        }
    }

    private void junctor(ObjectNode schema, int depth) {
        String junctor = dice.oneOf(List.of("allOf", "anyOf", "oneOf", "not"));
        if (junctor.equals("not")) {
            schema.set(junctor, schema(depth - 1, true));
            return;
        }
        ArrayNode branches = schema.putArray(junctor);
        for (int left = 1 + dice.below(2); left > 0; left--) {
            branches.add(schema(depth - 1, true));
        }
    }

    private void sometimes(ObjectNode schema, int chance, List<String> keywords) {
        if (dice.percent(chance)) {
            Fixtures.tree(dice.oneOf(keywords)).forEachEntry(schema::putIfAbsent);
        }
    }
}
