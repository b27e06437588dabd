# The clean clip with a freeze at 1–2 s, a sign that changes at 3 s and a sound dropout at 3.2–3.9 s.
id: flawed
artefact: flawed.mp4
context:
  prompt: A red bus drives past a small shop at night. A full moon hangs in the sky.
  dialogue:
    - {speaker: Narrator, line: "The last bus is gone, but the noodle shop stays open all night."}
  on_screen_text: [深夜面馆]
  style: animation
  language: en
