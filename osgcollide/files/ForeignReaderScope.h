#pragma once

#include <clocale>

namespace osgcollide {

/// Keeps the readers of other libraries apart from the application's settings, for as long as it lives.
///
/// They take the full stop as the decimal mark, whatever the locale. The C library's locale is changed for this thread
/// alone. That of C++ streams is one for the whole process, so it is replaced only if it would misread numbers.
///
/// The notices that OSG's standard handler would print to standard output go to standard error, again for this thread
/// alone.
class ForeignReaderScope {
public:
    ForeignReaderScope();
    ~ForeignReaderScope();
    ForeignReaderScope(const ForeignReaderScope&) = delete;
    ForeignReaderScope& operator=(const ForeignReaderScope&) = delete;

private:
    locale_t _before;
};

} // namespace osgcollide
