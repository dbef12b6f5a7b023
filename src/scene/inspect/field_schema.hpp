#pragma once

// JSON Schema for the values of described fields.

#include <troupe/core/value.hpp>

#include <span>
#include <string>

namespace troupe::scene {

/// {"$ref": "#/definitions/<name>"}
Value schema_reference(const std::string& name);
Value closed_object(Value::Map properties, const Value::List& required = {});

class FieldSchemas {
public:
    /// The field's schema, with its doc, its range and, unless `initial` is null, its default.
    Value of(const meta::Field& field, const Value* initial);
    /// Adds `schema` under each name for the field: the current name, the former name, and the
    /// alternative spelling.
    static void add(Value::Map& properties, const std::string& prefix, const meta::Field& field,
                    const Value& schema);
    /// Defines an object with the struct's fields, unless already defined, and returns its name.
    std::string define(const meta::MessageDescription& type);

    Value::Map definitions;

private:
    Value::Map of(const meta::FieldType& type, const meta::Field& field);
    Value::Map of_vector(const meta::FieldType& type, const meta::Field& field);

    std::vector<const meta::MessageDescription*> defined_;
};

}  // namespace troupe::scene
