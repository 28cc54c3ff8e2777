import { modelRefs } from '@shared/model-choice'
import { useApp } from '../../app/state'

/** The options of a `select` of models. `current` is listed even if no provider lists it. */
export function ModelOptions({ current }: { current: string }) {
  const settings = useApp((state) => state.settings)
  return (
    <>
      {current && !modelRefs(settings).includes(current) && <option value={current}>{current}</option>}
      {settings.providers.map(({ id, models }) => (
        <optgroup key={id} label={id}>
          {models.map((model) => (
            <option key={model} value={`${id}/${model}`}>
              {model}
            </option>
          ))}
        </optgroup>
      ))}
    </>
  )
}
