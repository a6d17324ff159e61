# A package of its own, since a C project has no use for glm or a C++ compiler.

set(c_package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sightline-c)
install(FILES include/sightline.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS sightline_c sightline_c_static EXPORT sightline-c-config)
install(EXPORT sightline-c-config NAMESPACE sightline:: DESTINATION ${c_package_dir})
write_basic_package_version_file(sightline-c-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sightline-c-config-version.cmake DESTINATION ${c_package_dir})

list(TRANSFORM runtime PREPEND -l OUTPUT_VARIABLE runtime_flags)
list(JOIN runtime_flags " " runtime_flags)
file(RELATIVE_PATH pkgconfig_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(sightline-c.pc.in sightline-c.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sightline-c.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
