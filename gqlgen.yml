schema: [graph/schema/*.graphqls]

exec:
  layout: follow-schema
  dir: graph/generated
  package: generated

# Inputs and payloads are generated. Any type with a namesake in graph/model is bound to that.
model:
  filename: graph/generated/models.go
  package: generated
autobind: [countersign/graph/model]

models:
  Int: {model: countersign/graph/scalar.Int}
  Float: {model: countersign/graph/scalar.Float}
  String: {model: countersign/graph/scalar.String}
  ID: {model: countersign/graph/scalar.ID}
  Cursor: {model: countersign/graph/scalar.ID}
  DateTime: {model: countersign/graph/scalar.DateTime}
  # JSON is an object, unless its field in graph/model has the type any.
  JSON: {model: [countersign/graph/scalar.JSONObject, countersign/graph/scalar.JSON]}
  Upload: {model: countersign/graph/scalar.Upload}

omit_complexity: true
omit_getters: true
omit_root_models: true
omit_enum_json_marshalers: true
omit_gqlgen_version_in_file_notice: true
skip_mod_tidy: true
skip_validation: true
