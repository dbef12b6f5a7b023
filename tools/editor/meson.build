# The editor uses Troupe's installed headers, and those that the base and JSON parts offer.
subdir('document')

# The parts of the editor that need no display.
editor_model_dep = declare_dependency(
  link_with: static_library(
    'troupe-editor-model',
    'panels/actor_commands.cpp',
    'panels/arithmetic.cpp',
    'panels/choices.cpp',
    'panels/expressions.cpp',
    'panels/graph.cpp',
    'panels/prefab_commands.cpp',
    'panels/presets.cpp',
    'panels/properties.cpp',
    'panels/slot.cpp',
    'panels/tree_rows.cpp',
    'play/breakpoints.cpp',
    'play/change_search.cpp',
    'play/game_input.cpp',
    'play/message_log.cpp',
    'play/playback.cpp',
    'session.cpp',
    'source_line.cpp',
    'stand_ins.cpp',
    'view/field_drag.cpp',
    'view/figures.cpp',
    'view/handles.cpp',
    'view/lens.cpp',
    'view/manipulation.cpp',
    'view/picking.cpp',
    'view/selecting.cpp',
    'view/survey.cpp',
    'view/widgets.cpp',
    'workspace.cpp',
    dependencies: [fmt, document_dep, scene_dep, stock_dep],
    kwargs: hidden_symbols,
  ),
  dependencies: [document_dep, scene_dep, stock_dep],
)

has_editor = get_option('editor').require(
  has_renderer,
  error_message: 'the editor needs the renderer',
).allowed() and imgui.found()
if not has_editor
  subdir_done()
endif

subdir('panels')

editor_sources = files(
  'entry.cpp',
  'shell/field_tools.cpp',
  'shell/file_menu.cpp',
  'shell/overlay.cpp',
  'shell/play_panel.cpp',
  'shell/problems_panel.cpp',
  'shell/scene_picture.cpp',
  'shell/shell.cpp',
  'shell/thumbnails.cpp',
  'shell/timeline_bar.cpp',
  'shell/tool_bar.cpp',
  'shell/ui.cpp',
  'shell/viewport.cpp',
) + editor_panel_sources

editor_dep = declare_dependency(
  dependencies: [editor_model_dep, fmt, gl_dep, imgui, renderer_dep],
)
