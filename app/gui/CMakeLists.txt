set(CMAKE_AUTOMOC ON)

warpline_library(app_gui
  SOURCES activity_bar.cpp change_dialog.cpp command_palette.cpp dock_area.cpp launch_dialog.cpp launch_settings.cpp
          main_menus.cpp main_window.cpp main_window_closing.cpp main_window_files.cpp model_window.cpp output_view.cpp
          pdf_pages.cpp recorder_process.cpp recording_view.cpp report_dialog.cpp tab_handles.cpp trouble_banner.cpp welcome_page.cpp
  PUBLIC views_advice views_callpaths views_charts views_compare views_details views_loops views_notes views_occupancy views_overview views_source views_tables
         views_prediction views_timeline views_traceability
  PRIVATE advisor_feedback app_report model_export model_import Qt6::Svg)

add_executable(warpline-gui main.cpp)
target_link_libraries(warpline-gui PRIVATE app_gui)
add_dependencies(warpline-gui warpline)
add_dependencies(product warpline-gui)
install(TARGETS warpline-gui DESTINATION bin COMPONENT gui)
