warpline_library(views_common
  SOURCES advice_store.cpp document.cpp entry_list.cpp icons.cpp jobs.cpp notebook.cpp page_switcher.cpp refresher.cpp selection.cpp
          theme.cpp thread_sanitizer.cpp translation.cpp widgets.cpp
  PUBLIC advisor model_capture Qt6::Widgets
  PRIVATE model_import Qt6::Svg)

if(WARPLINE_SANITIZE MATCHES thread AND Qt6_VERSION VERSION_LESS 6.5)
  file(READ thread_sanitizer.cpp wrappers)
  string(REGEX MATCHALL "_ZN[A-Za-z0-9]+" wrapped "${wrappers}")
  list(TRANSFORM wrapped PREPEND "LINKER:--wrap=")
  target_link_options(views_common INTERFACE ${wrapped})
endif()

# The catalogues are compiled in, so the program finds them wherever it is.
set(catalogues)
foreach(language de fr)
  set(source "${PROJECT_SOURCE_DIR}/translations/warpline_${language}.ts")
  set(catalogue "${CMAKE_CURRENT_BINARY_DIR}/warpline_${language}.qm")
  add_custom_command(OUTPUT "${catalogue}" COMMAND Qt6::lrelease -silent "${source}" -qm "${catalogue}"
    DEPENDS "${source}" VERBATIM)
  list(APPEND catalogues "${catalogue}")
endforeach()
qt_add_resources(views_common icons PREFIX /icons BASE "${PROJECT_SOURCE_DIR}/resources"
  FILES "${PROJECT_SOURCE_DIR}/resources/unfold.png" "${PROJECT_SOURCE_DIR}/resources/warpline.svg")
qt_add_resources(views_common translations PREFIX /translations BASE "${CMAKE_CURRENT_BINARY_DIR}" FILES ${catalogues})
