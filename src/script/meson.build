has_script = lua.found()
if not has_script
  subdir_done()
endif

configure_file(
  input: 'embedded_lua.h.in',
  output: 'embedded_lua.h',
  configuration: {'API': import('fs').read('api.lua'), 'TABLES': import('fs').read('tables.lua')},
)

script_lib = shared_library(
  'troupe-script',
  'actor_calls.cpp',
  'annotations.cpp',
  'behaviour_calls.cpp',
  'budget.cpp',
  'bytecode.cpp',
  'conversion.cpp',
  'declarations.cpp',
  'drafts.cpp',
  'expressions.cpp',
  'handles.cpp',
  'language.cpp',
  'machine.cpp',
  'objects.cpp',
  'ordered_keys.cpp',
  'patterns.cpp',
  'program.cpp',
  'sandbox.cpp',
  'script_error.cpp',
  'scripts.cpp',
  'sealing.cpp',
  'slips.cpp',
  'stack.cpp',
  'vectors.cpp',
  'world_calls.cpp',
  dependencies: [fmt, lua, scene_dep],
  kwargs: installed_library,
)

script_dep = declare_dependency(link_with: script_lib, dependencies: scene_dep)
