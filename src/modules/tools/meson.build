# Only the verb that needs one of these loads it.
if has_editor
  editor_module = shared_module(
    'editor',
    editor_sources,
    dependencies: editor_dep,
    kwargs: installed_tool,
  )
endif
