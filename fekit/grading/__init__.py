"""Set homework and grade it.

`sandbox` starts and confines processes, `student` is what runs inside them, and the modules here
stay in the teacher's process, which alone holds references and reaches verdicts.
"""
