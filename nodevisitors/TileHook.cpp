#include "nodevisitors/TileHook.h"

#include "nodevisitors/PartList.h"
#include "nodevisitors/Visibility.h"

#include <osg/PagedLOD>
#include <osg/ProxyNode>
#include <osgDB/Registry>

#include <mutex>

namespace osgcollide::graph {
namespace {

/// Guards all hooks, and the options of the nodes that get them, since worlds on several threads may share a graph.
std::mutex hookMutex;

class TileHook : public osgDB::ReadFileCallback {
public:
    using Options = osgDB::Options;
    using Result = osgDB::ReaderWriter::ReadResult;

    explicit TileHook(osgDB::ReadFileCallback* former) : _former(former) {}

    /// With the mutex held. Returns false if the customer was known.
    bool serve(const TileCustomer& customer) {
        std::erase_if(_customers, [](const TileCustomer& known) { return known.bvhs.expired(); });
        const bool isKnown = std::ranges::any_of(_customers, [&](const TileCustomer& known) {
            return !known.bvhs.owner_before(customer.bvhs) && !customer.bvhs.owner_before(known.bvhs) &&
                   known.layout == customer.layout && known.selection == customer.selection;
        });
        if (!isKnown) _customers.push_back(customer);
        return !isKnown;
    }

    Result readNode(const std::string& name, const Options* options) override {
        Result result = registry().readNode(name, unhooked(options), false);
        if (!result.validNode()) return result;
        for (const TileCustomer& customer : customers()) {
            try {
                if (const std::shared_ptr<DrawableBvhCache> bvhs = customer.bvhs.lock()) bvhs->dropUnwanted();
                prepareBvhs(*result.getNode(), customer);
            } catch (const std::exception&) {
                break; // the step that meets the tile builds what is missing, and has a caller to tell
            }
        }
        return result;
    }

    // Whatever else is read with these options goes the way that it went before.
    Result readObject(const std::string& name, const Options* options) override {
        return registry().readObject(name, unhooked(options), false);
    }
    Result readImage(const std::string& name, const Options* options) override {
        return registry().readImage(name, unhooked(options));
    }
    Result readHeightField(const std::string& name, const Options* options) override {
        return registry().readHeightField(name, unhooked(options));
    }
    Result readShader(const std::string& name, const Options* options) override {
        return registry().readShader(name, unhooked(options));
    }
    Result readScript(const std::string& name, const Options* options) override {
        return registry().readScript(name, unhooked(options));
    }
    Result openArchive(const std::string& name, osgDB::ReaderWriter::ArchiveStatus status, unsigned blockSize,
                       const Options* options) override {
        return registry().openArchive(name, status, blockSize, unhooked(options));
    }

private:
    static osgDB::Registry& registry() { return *osgDB::Registry::instance(); }

    osg::ref_ptr<Options> unhooked(const Options* options) const {
        osg::ref_ptr<Options> copy = options ? options->cloneOptions() : new Options;
        copy->setReadFileCallback(_former);
        return copy;
    }

    std::vector<TileCustomer> customers() const {
        const std::scoped_lock lock(hookMutex);
        return _customers;
    }

    osg::ref_ptr<osgDB::ReadFileCallback> _former;
    std::vector<TileCustomer> _customers;
};

/// Returns whether the customer is new to the node. Options of another kind than osgDB's are for a pager of the
/// application's own, and are left alone.
template <class Paged>
bool addHook(Paged& node, const TileCustomer& customer) {
    const std::scoped_lock lock(hookMutex);
    osg::Referenced* own = node.getDatabaseOptions();
    auto* options = dynamic_cast<osgDB::Options*>(own);
    if (own && !options) return false;
    if (auto* hook = options ? dynamic_cast<TileHook*>(options->getReadFileCallback()) : nullptr)
        return hook->serve(customer);

    if (!options) options = osgDB::Registry::instance()->getOptions();
    const osg::ref_ptr<osgDB::Options> copy = options ? options->cloneOptions() : new osgDB::Options;
    const osg::ref_ptr<TileHook> hook = new TileHook(copy->getReadFileCallback());
    copy->setReadFileCallback(hook);
    node.setDatabaseOptions(copy);
    return hook->serve(customer);
}

} // namespace

void prepareBvhs(osg::Node& root, const TileCustomer& customer) {
    const std::shared_ptr<DrawableBvhCache> bvhs = customer.bvhs.lock();
    if (!bvhs) return;
    FlattenVisitor visitor;
    FlattenedNodes flattened;
    visitor.flatten(root, customer.selection, false, flattened);
    for (const Instance& instance : PartList::of(flattened, {}).instances)
        bvhs->prepare(*instance.drawable, instance.restart, customer.layout);
    for (const NodeRead& read : visitor.reads()) {
        if (read.paged) hookTiles(*read.node, customer);
    }
}

void hookTiles(osg::Node& paged, const TileCustomer& customer) {
    if (!customer.hooksTiles) return;
    if (auto* proxy = dynamic_cast<osg::ProxyNode*>(&paged)) addHook(*proxy, customer);
    auto* lod = dynamic_cast<osg::PagedLOD*>(&paged);
    if (!lod || !addHook(*lod, customer)) return;
    const FinestLevel finest(*lod, lod->getNumChildren());
    for (unsigned child = 0; child < lod->getNumChildren(); ++child) {
        if (!finest.includes(child)) prepareBvhs(*lod->getChild(child), customer);
    }
}

} // namespace osgcollide::graph
