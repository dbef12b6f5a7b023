json_headers = include_directories('include')

# It has no state, so each library that needs it links a copy.
json_dep = declare_dependency(
  link_with: static_library(
    'troupe-json',
    'lexer.cpp',
    'parser.cpp',
    'source.cpp',
    'syntax.cpp',
  'syntax_following.cpp',
    'tape.cpp',
    'writer.cpp',
    dependencies: [base_internal, core_dep, fmt, nlohmann_json],
    include_directories: json_headers,
    kwargs: hidden_symbols,
  ),
  dependencies: [base_internal, core_dep],
  include_directories: json_headers,
)
