#include "osgcollide/files/formats/Readers.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/GeometryMaker.h"
#include "osgcollide/files/formats/GraphSize.h"
#include "osgcollide/files/formats/SharedNodes.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <osg/MatrixTransform>
#include <osgDB/FileNameUtils>

#include <filesystem>
#include <mutex>
#include <set>
#include <span>

namespace osgcollide {
namespace {

/// Opens regular files only, and tells of those that the model names, such as a glTF's buffers.
class ModelFiles : public Assimp::DefaultIOSystem {
public:
    ModelFiles(const std::string& model, const LoadOptions& options) : _options(options), _met{model} {}

    Assimp::IOStream* Open(const char* file, const char* mode) override { // NOLINT(readability-identifier-naming)
        if (_met.insert(file).second) noteFile(_options, file);
        std::error_code error;
        return std::filesystem::is_regular_file(file, error) ? DefaultIOSystem::Open(file, mode) : nullptr;
    }

private:
    const LoadOptions& _options;
    std::set<std::string> _met;
};

/// Keeps the first error, or warning of lost faces, that Assimp only logs. Its log is one for the whole process.
class LoggedError : public Assimp::LogStream {
public:
    LoggedError() {
        if (_ownsLog) Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0);
        Assimp::DefaultLogger::get()->attachStream(this, kSeverities);
    }
    ~LoggedError() override {
        Assimp::DefaultLogger::get()->detachStream(this, kSeverities);
        if (_ownsLog) Assimp::DefaultLogger::kill();
    }
    LoggedError(const LoggedError&) = delete;
    LoggedError& operator=(const LoggedError&) = delete;

    void write(const char* line) override {
        const std::string_view message(line); // "Error, T0: words\n"
        if (text.empty() && (message.starts_with("Error") || message.find("dropped") != std::string_view::npos))
            text = message.substr(0, message.find('\n')).substr(message.find(' ', message.find(':')) + 1);
    }

    std::string text;

private:
    static constexpr unsigned kSeverities = Assimp::Logger::Err | Assimp::Logger::Warn;
    static inline std::mutex mutex;
    std::scoped_lock<std::mutex> _lock{mutex};
    bool _ownsLog = Assimp::DefaultLogger::isNullLogger();
};

osg::Matrixd matrixOf(const aiNode& node) {
    osg::Matrixd matrix;
    for (int entry = 0; entry < 16; ++entry) matrix(entry % 4, entry / 4) = node.mTransformation[entry / 4][entry % 4];
    return matrix;
}

/// One file as Assimp has read it. Only one exists at a time, since it holds Assimp's log.
class AssimpFile {
public:
    explicit AssimpFile(const ReadRequest& request) : _request(request) {
        _importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
        _importer.SetIOHandler(new ModelFiles(request.file, request.options));
        const bool isPacked = isGzipped(request.file);
        const std::string extension =
            osgDB::getLowerCaseFileExtension(isPacked ? osgDB::getNameLessExtension(request.file) : request.file);
        const std::string bytes = isPacked ? readModelBytes(request.file) : "";
        _scene = isPacked ? _importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, extension.c_str())
                          : _importer.ReadFile(request.file, 0);
        if (!_scene || !_scene->mRootNode)
            throw Error("cannot be read as a '." + extension + "' model: " + _importer.GetErrorString());
        if (!_logged.text.empty()) request.warn(_logged.text);
    }

    /// A transform for each node, and one geometry for each mesh, which its instances share.
    osg::ref_ptr<osg::MatrixTransform> convert() { return convert(*_scene->mRootNode, 1); }

private:
    osg::ref_ptr<osg::MatrixTransform> convert(const aiNode& node, std::uint64_t depth) {
        checkNesting(depth);
        osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(matrixOf(node));
        transform->setName(node.mName.C_Str());
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            if (index >= _scene->mNumMeshes) throw Error("a node has a mesh that the file lacks");
            const aiMesh& mesh = *_scene->mMeshes[index];
            transform->addChild(&_meshes.get(&mesh, [&] { return convert(mesh); }));
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            transform->addChild(convert(*child, depth + 1));
        return transform;
    }

    osg::ref_ptr<osg::Node> convert(const aiMesh& given) const {
        const auto all = [&](const aiVector3D* vectors) {
            return std::span(vectors, vectors ? given.mNumVertices : 0);
        };
        PolygonMesh mesh;
        for (const aiVector3D& p : all(given.mVertices)) mesh.positions.emplace_back(p.x, p.y, p.z);
        for (const aiVector3D& n : all(given.mNormals)) mesh.normals.emplace_back(n.x, n.y, n.z);
        for (const aiVector3D& t : all(given.mTextureCoords[0])) mesh.textureCoordinates.emplace_back(t.x, t.y);
        for (const aiFace& face : std::span(given.mFaces, given.mNumFaces))
            addFace(mesh, {face.mIndices, face.mNumIndices});

        aiColor4D colour(0.8F, 0.8F, 0.8F, 1);
        aiString texture;
        if (given.mMaterialIndex < _scene->mNumMaterials) {
            _scene->mMaterials[given.mMaterialIndex]->Get(AI_MATKEY_COLOR_DIFFUSE, colour);
            _scene->mMaterials[given.mMaterialIndex]->GetTexture(aiTextureType_DIFFUSE, 0, &texture);
        }
        osg::ref_ptr<osg::Node> node = GeometryMaker().nodeOf(mesh);
        node->setStateSet(stateOf({{colour.r, colour.g, colour.b, 1}, texture.C_Str()}, _request));
        return node;
    }

    const ReadRequest& _request;
    LoggedError _logged;
    Assimp::Importer _importer;
    const aiScene* _scene = nullptr;
    SharedNodes _meshes;
};

} // namespace

/// The file's axes are left-handed. Assimp reverses z, and the turn then leaves y and z swapped.
ImportedModel readDirectX(const ReadRequest& request) {
    const osg::ref_ptr<osg::MatrixTransform> root = AssimpFile(request).convert();
    root->postMult(turnToZUp(UpAxis::Y));
    if (root->getName().starts_with("$dummy")) root->setName("");
    return {root, {.applied = osg::Matrixd::scale(1, 1, -1) * turnToZUp(UpAxis::Y)}};
}

ImportedModel readGltf1(const ReadRequest& request) try {
    return {AssimpFile(request).convert(), {{1, UpAxis::Y}}};
} catch (const Error& error) {
    throw Error(std::string("it is of glTF's version 1, and ") + error.what());
}

} // namespace osgcollide
