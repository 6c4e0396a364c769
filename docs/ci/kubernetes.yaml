# Renders scene.yaml in eight shards. It needs an image of yours with tumble and a
# shell in it, and a ReadWriteMany claim that holds the scene and gets the frames.
apiVersion: batch/v1
kind: Job
metadata:
  name: tumble
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 8
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: render
          image: your-tumble-image
          workingDir: /data
          command: [sh, -c]
          # Kubernetes counts from 0, and tumble's shards from 1.
          args:
            - exec tumble render scene.yaml -o frames/ --resume --shard "`expr $JOB_COMPLETION_INDEX + 1`/8"
          resources:
            limits: {cpu: "4", memory: 1Gi}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: tumble-data
