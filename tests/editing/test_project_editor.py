from pnp.editing.project_editor import FileChange, ProjectEditor


def test_a_save_made_outside_while_an_edit_is_written_is_kept(tmp_path, monkeypatch):
    (path := tmp_path / "rules.md").write_bytes(b"one\ntwo\n")
    editor = ProjectEditor(tmp_path)
    monkeypatch.setattr(editor.store, "keep", lambda *_: path.write_bytes(b"zero\none\ntwo\n"))
    editor.save("Typing", {"rules.md": FileChange(b"one\ntwo\n", b"one\ntwo!\n")})
    assert path.read_bytes() == b"zero\none\ntwo!\n"
