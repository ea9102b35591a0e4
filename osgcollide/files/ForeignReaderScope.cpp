#include "osgcollide/files/ForeignReaderScope.h"

#include <osg/Notify>
#include <osg/ref_ptr>

#include <algorithm>
#include <locale>
#include <mutex>
#include <optional>
#include <string>
#include <typeinfo>

namespace osgcollide {
namespace {

thread_local unsigned scopesOfThread = 0;

class NoticesAsWarnings : public osg::StandardNotifyHandler {
public:
    void notify(osg::NotifySeverity severity, const char* message) override {
        StandardNotifyHandler::notify(scopesOfThread > 0 ? std::min(severity, osg::WARN) : severity, message);
    }
};

/// What the first of the scopes that are open has replaced, for the last to put back. Both handlers are kept alive,
/// since another thread may be in either.
struct ReplacedSettings {
    std::mutex mutex;
    unsigned scopes = 0;
    std::optional<std::locale> streamLocale;
    osg::ref_ptr<osg::NotifyHandler> standardHandler;
    osg::ref_ptr<osg::NotifyHandler> ownHandler = new NoticesAsWarnings;
};

ReplacedSettings& replacedSettings() {
    static ReplacedSettings replaced;
    return replaced;
}

} // namespace

ForeignReaderScope::ForeignReaderScope()
    : _before(uselocale(newlocale(LC_NUMERIC_MASK, "C", duplocale(uselocale(nullptr))))) {
    ++scopesOfThread;
    ReplacedSettings& replaced = replacedSettings();
    const std::scoped_lock lock(replaced.mutex);
    if (replaced.scopes++ > 0) return;
    const std::locale present;
    const auto& marks = std::use_facet<std::numpunct<char>>(present);
    if (marks.decimal_point() != '.' || !marks.grouping().empty())
        replaced.streamLocale = std::locale::global(present.combine<std::numpunct<char>>(std::locale::classic()));
    osg::NotifyHandler* const handler = osg::getNotifyHandler();
    if (handler && typeid(*handler) == typeid(osg::StandardNotifyHandler)) {
        replaced.standardHandler = handler;
        osg::setNotifyHandler(replaced.ownHandler);
    }
}

ForeignReaderScope::~ForeignReaderScope() {
    freelocale(uselocale(_before));
    --scopesOfThread;
    ReplacedSettings& replaced = replacedSettings();
    const std::scoped_lock lock(replaced.mutex);
    if (--replaced.scopes > 0) return;
    if (osg::getNotifyHandler() == replaced.ownHandler) osg::setNotifyHandler(replaced.standardHandler);
    if (!replaced.streamLocale) return;
    const std::string ofC = std::setlocale(LC_ALL, nullptr); // a locale with a name sets this one too
    std::locale::global(*replaced.streamLocale);
    static_cast<void>(std::setlocale(LC_ALL, ofC.c_str()));
    replaced.streamLocale.reset();
}

} // namespace osgcollide
